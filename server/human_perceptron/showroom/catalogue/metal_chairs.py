"""Chairs of tube, wire and wrought iron."""

from human_perceptron.showroom.piece import build_chair
from human_perceptron.showroom.shapes import (
    add_mirror_image,
    draw_area,
    draw_box,
    draw_centred_box,
    draw_ellipse,
    draw_ink,
    draw_leg,
    draw_rod,
    draw_symmetric_area,
    draw_symmetric_rod,
    draw_wood_grain,
    interpolate_paths,
    mark_measured,
    repeat_around,
    repeat_shape,
)

PIECES = (
    build_chair(
        15,
        "cantilever chair",
        (46, 81, 46, 43),
        front=[
            add_mirror_image(draw_rod("steel", 2.4, "21,42 21,76")),
            draw_rod("steel", 2.4, "-20,1.2 20,1.2"),
            draw_centred_box("iron", 46, 62, 81, 4),
            draw_centred_box("cane", 39, 65, 78, 2),
            draw_ink(
                interpolate_paths("-17,65.5 -17,77.5", "17,65.5 17,77.5", 15)
                + "|"
                + interpolate_paths("-19,68 19,68", "-19,75 19,75", 4)
            ),
            add_mirror_image(draw_rod("steel", 2.5, "19,1.25 ~23,1.25 23,6 23,38 ~23,42 20,42")),
            add_mirror_image(draw_rod("steel", 2.4, "23,69 ~28,69 28,64 28,49 ~28,43 23,43")),
            add_mirror_image(draw_box("iron", 25.5, 63.5, 30.5, 66.5, 1.2)),
            mark_measured(draw_centred_box("iron", 46, 42, 46, 1.8)),
        ],
        top=[
            draw_symmetric_rod("steel", 2.4, "0,50 21,50 ~27,50 27,44 27,6 ~27,1 22,2"),
            add_mirror_image(draw_box("iron", 25, 12, 30, 36, 2)),
            mark_measured(draw_centred_box("iron", 46, 0, 43, 5)),
            mark_measured(draw_centred_box("cane", 37, 4.5, 38.5, 3)),
            draw_ink(
                interpolate_paths("-15,5 -15,38", "15,5 15,38", 9)
                + "|"
                + interpolate_paths("-18,8 18,8", "-18,35 18,35", 8)
            ),
            draw_symmetric_rod("iron", 2.6, "0,47.5 ~13,47.5 22,44.5"),
        ],
    ),
    build_chair(
        30,
        "office chair",
        (50, 102, 49, 47),
        front=[
            draw_centred_box("iron", 7, 46, 62),
            draw_symmetric_area("slate", "0,102 ~19,102 ~21,88 ~24,68 ~21,57 0,57"),
            add_mirror_image(draw_ink("0,72 ~12,72 20,75 | 14,98 ~13,78 16,61")),
            add_mirror_image(draw_rod("iron", 2.4, "12,41 24,41 ~29,41 29,48 29,66")),
            add_mirror_image(draw_box("iron", 24.5, 66, 33.5, 69.5, 1.6)),
            draw_rod("iron", 1.2, "5,38 17,35 22,35"),
            draw_centred_box("steel", 3.4, 24, 40),
            add_mirror_image(draw_rod("iron", 2.6, "0,14 17,8.5 17,5")),
            add_mirror_image(draw_rod("steel", 3, "0,15 ~18,13 30,8 30,5")),
            draw_centred_box("iron", 6, 10, 27, 1),
            add_mirror_image(draw_ellipse("iron", 30, 3, 6)),
            add_mirror_image(draw_box("iron", 14.5, 0, 19.5, 5.6, 1.5)),
            draw_symmetric_area("iron", "0,43 14,43 9,37.5 0,37.5"),
            mark_measured(draw_centred_box("slate", 49, 42, 50, 4)),
        ],
        top=[
            repeat_around(draw_rod("steel", 3, "0,24 0,-7"), 5, 24),
            repeat_around(draw_ellipse("iron", 0, -7, 5), 5, 24),
            add_mirror_image(draw_box("iron", 25.5, 13, 33, 38, 3)),
            mark_measured(draw_centred_box("slate", 49, 0, 47, 11)),
            add_mirror_image(draw_ink("15,4 ~13,24 16,42")),
            draw_symmetric_rod("slate", 5, "0,53 ~13,53 20,49.5"),
        ],
    ),
    build_chair(
        9,
        "school chair",
        (43, 78, 39, 38),
        front=[
            add_mirror_image(draw_rod("iron", 2.2, "17,1.1 15,40 15,72")),
            draw_symmetric_area("oak", "0,78 ~20,78 20,73 19.5,65 ~19.5,62 15,62 ~8,63 0,63"),
            draw_wood_grain(-12, 65, 12, 76),
            add_mirror_image(repeat_shape(draw_ellipse("steel", 15, 66.5, 1.4), 2, 0, 6)),
            draw_rod("sage", 1.8, "-19,24 19,24"),
            draw_symmetric_rod("sage", 2.4, "0,39.4 13,39.4 ~18,39.4 18.5,34 21.5,2"),
            add_mirror_image(draw_leg("iron", "21.4,3 21.6,0", 3)),
            mark_measured(draw_centred_box("oak", 39, 40.6, 43, 1.1)),
        ],
        top=[
            add_mirror_image(draw_rod("sage", 2.4, "16,6 21.5,0 | 15,34 16,44")),
            mark_measured(draw_symmetric_area("oak", "0,38 12,38 ~18,38 18.5,31 19.5,7 ~19.5,0 12,0 0,0")),
            draw_wood_grain(-13, 5, 13, 33),
            add_mirror_image(repeat_shape(draw_ellipse("steel", 15, 7, 1.4), 2, 0, 24)),
            draw_symmetric_rod("oak", 1.6, "0,44 ~12,44 20,40.5"),
        ],
    ),
    build_chair(
        37,
        "folding chair",
        (44, 82, 38, 34),
        front=[
            add_mirror_image(draw_rod("iron", 1.5, "16,42 16,0.8")),
            draw_rod("iron", 1, "-16,10 16,32 | 16,10 -16,32 | -16,10 16,10"),
            add_mirror_image(draw_rod("iron", 1.7, "18,79 18,44 20.5,0.9")),
            draw_rod("iron", 1.3, "-20,6 20,6 | -18,40 18,40"),
            repeat_shape(draw_symmetric_area("sage", "0,73 ~11,73 20.5,71.5 20.5,65.5 ~11,67 0,67"), 2, 0, 9),
            add_mirror_image(repeat_shape(draw_ellipse("steel", 18, 68.8, 1.3), 2, 0, 9)),
            add_mirror_image(draw_ellipse("steel", 19.2, 25, 2.4)),
            mark_measured(draw_centred_box("sage", 38, 41.4, 44, 0.7)),
        ],
        top=[
            add_mirror_image(draw_rod("iron", 1.5, "16,2 16,43 | 20.3,-3 20.3,38")),
            mark_measured(repeat_shape(draw_centred_box("sage", 38, 0, 6, 0.8), 5, 0, 7)),
            draw_symmetric_rod("sage", 1.6, "0,42 ~11,42 20.5,39"),
        ],
    ),
    build_chair(
        25,
        "shell chair",
        (44, 81, 47, 42),
        front=[
            add_mirror_image(draw_leg("walnut", "8,37 15,0", 2.6, 1.6)),
            draw_rod("iron", 0.7, "-12,35 17,15 | 12,35 -17,15 | -13,33 13,33"),
            add_mirror_image(draw_leg("oak", "12,37 22,0", 3.4, 1.9)),
            draw_centred_box("iron", 27, 35, 39, 1),
            draw_symmetric_area("slate", "0,81 ~17,81 ~20,70 ~18,56 ~24,48 23.5,42 0,42"),
            draw_symmetric_area("shade", "0,56 ~13,56 17,44 0,44"),
            add_mirror_image(draw_ink("0,78 ~15,78 ~17,69 ~15,56 20,46")),
            mark_measured(
                draw_symmetric_area("slate", "0,44 22,44 ~23.5,44 23.5,42.5 ~21,37.5 12,37.5 0,37.5")
            ),
        ],
        top=[
            add_mirror_image(draw_rod("oak", 2.4, "14,9 23,-2 | 12,36 20,50")),
            draw_symmetric_area("slate", "0,52 ~18,52 ~21,42 23,26 0,26"),
            mark_measured(draw_symmetric_area("slate", "0,42 ~21,42 23.5,24 23.5,12 ~23.5,0 10,0 0,0")),
            add_mirror_image(draw_ink("0,37 ~16,37 18,22 ~19,10 16,5")),
        ],
    ),
    build_chair(
        44,
        "garden chair",
        (45, 90, 40, 40),
        front=[
            add_mirror_image(
                draw_rod("iron", 1.1, "0,46 ~1,58 ~14,68 ~14,80 ~4,82 ~0,73 ~6,69 ~9,74 6,75.5")
            ),
            add_mirror_image(draw_rod("iron", 1.1, "4,46 ~13,48 ~14,58 ~8,58 9.5,53")),
            draw_symmetric_rod("iron", 1.7, "0,89.1 ~13,89.1 ~22,76 ~16,56 ~14,40 ~11,14 14,0.9"),
            add_mirror_image(draw_rod("iron", 1.1, "0,24 ~12,24 ~17,34 ~11,41 ~5,35 ~9,31 10.5,34")),
            add_mirror_image(
                draw_rod("iron", 1.8, "17,42 ~23,34 ~15,16 ~18,0.9 22,0.9 ~26,0.9 ~26,6 22.5,5.5")
            ),
            mark_measured(draw_centred_box("linen", 40, 41.4, 45, 1.2)),
            draw_ink(interpolate_paths("-17,42.6 -17,43.8", "17,42.6 17,43.8", 15)),
        ],
        top=[
            add_mirror_image(draw_rod("iron", 1.8, "13,8 22,-1 | 12,34 15,43")),
            draw_symmetric_rod("iron", 1.7, "0,46 ~13,46 19,38"),
            mark_measured(draw_ellipse("linen", 0, 20, 40)),
            draw_ellipse("ink", 0, 20, 35),
            repeat_around(draw_area("ink", "0,23 ~5,31 0,36 ~-5,31"), 10, 20),
        ],
    ),
)
