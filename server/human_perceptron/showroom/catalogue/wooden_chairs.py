"""Wooden chairs and stools."""

from human_perceptron.showroom.piece import build_chair
from human_perceptron.showroom.shapes import (
    CIGAR_PROFILE,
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
    draw_turned_part,
    interpolate_paths,
    mark_measured,
    repeat_around,
    repeat_shape,
)

PIECES = (
    build_chair(
        7,
        "windsor chair",
        (45, 96, 46, 42),
        front=[
            draw_rod("oak", 1.2, "0,45 0,94.5"),
            add_mirror_image(draw_rod("oak", 1.2, "4,45 5.5,94 | 8,45 11.5,92.4 | 12,45 17.3,88.6")),
            draw_symmetric_rod("walnut", 2.4, "0,94.8 ~13,94.8 ~25,80 ~20,60 16,45"),
            add_mirror_image(draw_turned_part("umber", "10,42 15,0", 3.4)),
            draw_turned_part("walnut", "-19,16 19,16", 2.8, CIGAR_PROFILE),
            add_mirror_image(draw_turned_part("walnut", "15,42 23,0", 4.4)),
            mark_measured(
                draw_symmetric_area("oak", "0,45 21.5,45 ~23,45 23,43.6 ~22.5,40.5 18,40.5 0,40.5")
            ),
            add_mirror_image(draw_ink("0,44.4 ~8,41.6 19,44")),
        ],
        top=[
            add_mirror_image(draw_rod("oak", 1.2, "4,38 5.5,49 | 8,37 11.5,47 | 12,35 17,43")),
            mark_measured(draw_symmetric_area("oak", "0,42 ~21,42 ~20,22 23,12 ~23,0 12,0 0,0")),
            draw_symmetric_rod("walnut", 2.4, "0,49.5 ~14,49.5 ~23,41 18,34"),
            add_mirror_image(draw_ink("0,5 ~1,18 ~4,34 ~17,31 ~15,18 19,7")),
        ],
    ),
    build_chair(
        22,
        "bentwood chair",
        (46, 89, 41, 41),
        front=[
            draw_symmetric_rod("umber", 2.6, "0,87.7 ~13,87.7 ~22,77 ~15,54 ~12.5,24 17,1.3"),
            draw_symmetric_rod("walnut", 1.9, "0,80 ~8,80 ~13,70 ~7,56 6,45"),
            draw_symmetric_rod("walnut", 1.7, "0,28 ~12,28 ~17,26 ~12,24 0,24"),
            add_mirror_image(draw_rod("walnut", 2.7, "16,41 ~15.5,16 21,1.35")),
            draw_centred_box("walnut", 38, 39.5, 43, 1),
            mark_measured(draw_centred_box("cane", 41, 42.6, 46, 1.6)),
        ],
        top=[
            add_mirror_image(draw_rod("walnut", 2.7, "13,9 19,1")),
            draw_symmetric_rod("walnut", 1.9, "0,45 ~7,45 6,38"),
            draw_symmetric_rod("umber", 2.6, "0,48 ~14,48 ~19,42 14,35"),
            mark_measured(draw_ellipse("walnut", 0, 20.5, 41)),
            mark_measured(draw_ellipse("cane", 0, 20.5, 32)),
            repeat_around(
                draw_ink("-16,20.5 0,20.5 | -15,26 15,26 | -11.5,31.5 11.5,31.5"),
                4,
                20.5,
            ),
        ],
    ),
    build_chair(
        34,
        "ladder-back chair",
        (44, 106, 48, 38),
        front=[
            repeat_shape(draw_symmetric_area("oak", "0,63 ~9,63 17,59.5 17,55 ~9,57 0,57"), 4, 0, 12),
            draw_rod("umber", 1.6, "-17,17 17,17"),
            add_mirror_image(draw_leg("walnut", "17.5,101 17,0", 3.4, 2.8)),
            add_mirror_image(draw_ellipse("walnut", 17.5, 103.4, 3.6, 5.2)),
            repeat_shape(draw_turned_part("oak", "-22,12 22,12", 2.4, CIGAR_PROFILE), 2, 0, 14),
            add_mirror_image(draw_leg("oak", "22,43 22,0", 4, 2.8)),
            mark_measured(draw_centred_box("cane", 48, 39.5, 44, 2)),
            draw_ink(interpolate_paths("-20,40 -19,43.5", "20,40 19,43.5", 19)),
        ],
        top=[
            mark_measured(draw_symmetric_area("cane", "0,38 19,38 24,0 0,0")),
            add_mirror_image(
                draw_ink("23,1 0,19 18,37 |" + interpolate_paths("19,4.2 15.5,34.3", "5,15 4,23", 4))
            ),
            draw_ink(
                interpolate_paths("-19,4.2 19,4.2", "-5,15 5,15", 4)
                + "|"
                + interpolate_paths("-15.5,34.3 15.5,34.3", "-4,23 4,23", 4)
            ),
            draw_symmetric_rod("oak", 1.6, "0,43 ~9,43 17.5,40"),
            add_mirror_image(draw_ellipse("walnut", 17.5, 39.7, 3.6)),
        ],
    ),
    build_chair(
        12,
        "splat-back chair",
        (47, 102, 52, 43),
        front=[
            draw_symmetric_area("walnut", "0,100 7,99 ~2,92 ~11,87 ~10,76 ~2,66 ~2,57 7,52 7,46 0,46"),
            add_mirror_image(draw_leg("umber", "16,42 14,0", 3.4, 3)),
            draw_symmetric_rod("walnut", 3.2, "0,100.4 ~6,100.4 ~11,97.5 ~21,101 ~22,80 ~16,64 17,46"),
            draw_symmetric_area("walnut", "0,43 25,43 25,36 19,36 ~15,39 ~7,38 ~4,34.5 0,34.5"),
            add_mirror_image(
                draw_area(
                    "walnut",
                    "18,37 19,42 25,42 ~30,36 ~24.5,22 ~23.5,6 ~28.5,3 27,0 21.5,0 ~20.5,8 ~21.5,26 ~21,34",
                )
            ),
            add_mirror_image(draw_ink("0,35.5 0,41 | 0,35.5 2.4,40.4 | 0,35.5 4,38.6")),
            mark_measured(draw_symmetric_area("sage", "0,47 20,47 ~26,47 26,42.5 0,42.5")),
        ],
        top=[
            add_mirror_image(draw_ellipse("walnut", 23.5, 3, 8)),
            draw_centred_box("umber", 12, 42, 48),
            mark_measured(draw_symmetric_area("sage", "0,43 18,43 ~18,30 26,18 ~26,0 15,0 0,0")),
            add_mirror_image(draw_ink("0,40 15,40 ~15,29 23,17 ~23,3 14,3 0,3")),
            draw_symmetric_rod("walnut", 3.2, "0,49 ~12,49 ~21,47 18,44"),
        ],
    ),
    build_chair(
        41,
        "wishbone chair",
        (45, 76, 50, 42),
        front=[
            draw_symmetric_area("oak", "0,60 6,74 9,74 ~3,61 2.6,55 2.6,44 0,44"),
            draw_rod("walnut", 2, "-18,29 18,29"),
            add_mirror_image(draw_rod("walnut", 3.2, "17,1.6 18,42 ~18.5,56 25,71")),
            draw_symmetric_rod("oak", 3, "0,74.5 ~20,74.5 ~28,72 27,68"),
            draw_centred_box("oak", 46, 22, 25.5),
            add_mirror_image(draw_leg("oak", "23,44 23.5,0", 4, 2.6)),
            mark_measured(draw_centred_box("cane", 50, 40.5, 45, 2)),
            draw_ink(interpolate_paths("-20,41 -20,44.5", "20,41 20,44.5", 21)),
        ],
        top=[
            draw_centred_box("oak", 8, 41, 48),
            add_mirror_image(draw_rod("walnut", 3, "20,36 26,34")),
            mark_measured(draw_symmetric_area("cane", "0,42 20,42 25,0 0,0")),
            add_mirror_image(
                draw_ink("24,1 0,21 19,41 |" + interpolate_paths("20,4.4 16,38", "5,17 4,25", 5))
            ),
            draw_symmetric_rod("oak", 3, "0,49 ~16,49 ~28,36 28,18"),
        ],
    ),
    build_chair(
        3,
        "stool",
        (46, 46, 33, 33),
        front=[
            draw_turned_part("walnut", "0,43 0,0", 3.4),
            add_mirror_image(draw_rod("walnut", 1.5, "0,18 14,16")),
            draw_turned_part("oak", "-15,15.5 15,15.5", 2, CIGAR_PROFILE),
            add_mirror_image(draw_turned_part("oak", "9.5,43 18.5,0", 3.7)),
            add_mirror_image(draw_ink("12.3,21.5 15.7,21.5 | 13.5,15 17.3,15 | 9.3,34 13.4,34")),
            draw_centred_box("walnut", 26, 40.5, 42.5),
            mark_measured(draw_centred_box("oak", 33, 42, 46, 1.9)),
            draw_ink("-13,44.4 ~-4,43.4 3,44.5 | 5,43.5 13,44"),
        ],
        top=[
            repeat_around(draw_rod("walnut", 3, "0,28 0,37"), 3, 16.5),
            mark_measured(draw_ellipse("oak", 0, 16.5, 33)),
            draw_ellipse("ink", 0, 16.5, 28),
            repeat_around(draw_ellipse("walnut", 0, 26, 3), 3, 16.5),
        ],
    ),
    build_chair(
        28,
        "director's chair",
        (47, 88, 50, 40),
        front=[
            add_mirror_image(draw_leg("walnut", "25,88 25,44", 3.2)),
            draw_symmetric_area("slate", "0,84 ~14,84 27,86.5 27,69 ~14,67 0,67"),
            add_mirror_image(draw_ink("22.5,85 22.5,69")),
            draw_leg("walnut", "-22,44 23,2", 4.6),
            draw_leg("oak", "22,44 -23,2", 4.6),
            draw_ellipse("steel", 0, 23.4, 1.8),
            add_mirror_image(draw_box("oak", 20, 0, 27, 3, 0.8)),
            add_mirror_image(draw_turned_part("oak", "27,64 27,41", 3, CIGAR_PROFILE)),
            add_mirror_image(draw_box("oak", 23.5, 63, 31, 65.6, 1)),
            add_mirror_image(draw_box("oak", 21, 40.5, 29, 44)),
            mark_measured(draw_symmetric_area("slate", "0,47 25,47 25,43.5 ~12,41.5 0,41.5")),
        ],
        top=[
            mark_measured(draw_centred_box("slate", 50, 0, 40)),
            add_mirror_image(draw_ink("21,0 21,40 | 0,2 21,2 | 0,38 21,38")),
            draw_symmetric_rod("slate", 1.4, "0,45 ~14,45 27,41"),
            add_mirror_image(draw_box("oak", 25, -2, 31, 43, 2)),
        ],
    ),
    build_chair(
        18,
        "wicker chair",
        (42, 124, 52, 48),
        front=[
            draw_symmetric_area("cane", "0,122.5 ~24,122.5 ~46,100 ~42,70 24,42 0,42"),
            add_mirror_image(
                draw_ink("0,44 0,122 | 3,44 12,121 | 6,44 24,116 | 9,44 35,109 | 12,44 42,96 | 16,44 42,80")
            ),
            add_mirror_image(
                draw_ink("0,114 ~20,114 ~38,96 ~35,70 19,44 | 0,110 ~18,110 ~34,94 ~31,70 17,44")
            ),
            draw_symmetric_rod("leather", 3, "0,122.5 ~24,122.5 ~46,100 ~42,70 24,42"),
            draw_symmetric_area("cane", "0,38 24,38 ~11,20 25,2 0,2"),
            add_mirror_image(draw_ink(interpolate_paths("-3,38 ~4,20 21,2", "21,38 ~4,20 -3,2", 5))),
            add_mirror_image(draw_rod("leather", 3.2, "38,70 ~29,66 ~27,54 26,38")),
            draw_rod("leather", 3, "-25,1.5 25,1.5 | -17.5,20 17.5,20 | -26,36 26,36"),
            mark_measured(draw_centred_box("sage", 52, 37, 42, 2.4)),
        ],
        top=[
            draw_symmetric_area("cane", "0,60 ~32,60 44,38 28,12 0,12"),
            add_mirror_image(draw_ink("0,46 0,60 | 8,45 13,59 | 15,42 26,55 | 20,37 36,48 | 24,30 43,38")),
            draw_symmetric_rod("leather", 3, "0,60 ~32,60 44,38 ~31,28 28,10"),
            mark_measured(draw_ellipse("sage", 0, 24, 52, 48)),
            draw_ellipse("ink", 0, 24, 46, 42),
            draw_ellipse("ink", 0, 24, 3),
        ],
    ),
)
