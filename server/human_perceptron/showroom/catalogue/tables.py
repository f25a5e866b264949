"""Dining tables and game tables."""

from human_perceptron.showroom.piece import build_table
from human_perceptron.showroom.shapes import (
    VASE_PROFILE,
    add_mirror_image,
    draw_area,
    draw_box,
    draw_centred_box,
    draw_ellipse,
    draw_ink,
    draw_leg,
    draw_rod,
    draw_symmetric_area,
    draw_turned_part,
    draw_wood_grain,
    interpolate_paths,
    mark_measured,
    repeat_around,
    repeat_shape,
)

PIECES = (
    build_table(
        2,
        "trestle table",
        (75, 75, 160, 80),
        front=[
            draw_centred_box("walnut", 136, 26, 35, 2),
            add_mirror_image(draw_leg("umber", "63,41 63,21", 4, 2)),
            add_mirror_image(
                draw_area(
                    "oak", "45,66 59,66 ~53,56 ~64,42 ~59,22 ~54,14 60,6 44,6 ~50,14 ~45,22 ~40,42 ~51,56"
                )
            ),
            add_mirror_image(draw_box("walnut", 49.5, 26, 54.5, 35)),
            add_mirror_image(
                draw_area("walnut", "36,0 36,3 ~39,7 45,7 59,7 ~65,7 68,3 68,0 58,0 ~52,3 46,0")
            ),
            add_mirror_image(draw_area("walnut", "38,70 66,70 ~65,65 60,65 44,65 ~39,65")),
            mark_measured(draw_centred_box("oak", 160, 69.5, 75, 1)),
            add_mirror_image(draw_ink("71,70 71,74.5 | 12,72.6 ~35,71 60,72.6")),
        ],
        top=[
            mark_measured(draw_centred_box("oak", 160, 0, 80, 1)),
            add_mirror_image(draw_ink("71,0 71,80 | 0,27 71,27 | 0,53 71,53")),
            draw_wood_grain(-66, 3, 20, 24),
            draw_wood_grain(66, 30, -30, 50),
            draw_wood_grain(-50, 56, 50, 77),
        ],
    ),
    build_table(
        26,
        "pedestal table",
        (74, 74, 100, 100),
        front=[
            draw_leg("umber", "0,22 0,0", 5, 4),
            add_mirror_image(draw_area("walnut", "3,28 ~20,30 ~26,8 36,5 ~40,4 39,0 32,0 ~20,3 ~16,18 3,16")),
            draw_turned_part("walnut", "0,67 0,26", 17, VASE_PROFILE),
            draw_centred_box("walnut", 12, 14, 28, 2),
            draw_centred_box("oak", 15, 26.5, 29.5, 1.4),
            draw_centred_box("walnut", 88, 65, 71),
            draw_centred_box("shade", 88, 68.5, 71),
            mark_measured(draw_centred_box("oak", 100, 70.8, 74, 1.5)),
        ],
        top=[
            mark_measured(draw_ellipse("oak", 0, 50, 100)),
            draw_ellipse("ink", 0, 50, 90),
            repeat_around(draw_ink("0,66 0,95"), 8, 50),
            repeat_around(draw_area("walnut", "0,50 3,57 0,66 -3,57"), 8, 50),
        ],
    ),
    build_table(
        16,
        "drop-leaf table",
        (73, 73, 110, 62),
        front=[
            add_mirror_image(draw_turned_part("umber", "20,66 20,0", 5)),
            draw_centred_box("walnut", 84, 9, 13),
            add_mirror_image(draw_turned_part("walnut", "43,62 43,14", 6.5)),
            add_mirror_image(draw_box("walnut", 39.5, 6, 46.5, 15)),
            add_mirror_image(draw_ellipse("walnut", 43, 3, 7.5, 6)),
            draw_centred_box("walnut", 93, 59, 70),
            draw_symmetric_area("oak", "0,70 54,70 ~50,34 0,34"),
            draw_wood_grain(-34, 45, 34, 67),
            add_mirror_image(draw_box("iron", 28, 67.5, 35, 70)),
            mark_measured(draw_centred_box("oak", 110, 70, 73, 1.2)),
        ],
        top=[
            repeat_shape(draw_centred_box("walnut", 108, -2.5, 0), 2, 0, 64.5),
            mark_measured(draw_centred_box("oak", 110, 0, 62)),
            draw_ink("-55,31 55,31"),
            draw_wood_grain(-50, 3, 40, 28),
            draw_wood_grain(50, 34, -40, 59),
        ],
    ),
    build_table(
        33,
        "farmhouse table",
        (77, 77, 150, 85),
        front=[
            add_mirror_image(draw_turned_part("umber", "54,62 54,0", 7)),
            draw_centred_box("sage", 128, 59, 73),
            add_mirror_image(draw_turned_part("sage", "64,57 64,0", 10)),
            add_mirror_image(draw_box("sage", 59.5, 56, 68.5, 73)),
            add_mirror_image(draw_box("sage", 6, 61.5, 48, 70.5)),
            add_mirror_image(draw_ellipse("walnut", 27, 66, 3.4)),
            draw_centred_box("shade", 137, 70.5, 73),
            mark_measured(draw_centred_box("oak", 150, 72.5, 77, 1.4)),
        ],
        top=[
            mark_measured(draw_centred_box("oak", 150, 0, 85, 3)),
            draw_ink(interpolate_paths("-75,21 75,21", "-75,64 75,64", 3)),
            draw_wood_grain(-70, 2, 0, 19),
            draw_wood_grain(70, 24, -10, 40),
            draw_wood_grain(-50, 66, 45, 83),
        ],
    ),
    build_table(
        10,
        "bistro table",
        (72, 72, 60, 60),
        front=[
            add_mirror_image(draw_rod("iron", 1.3, "1,52 ~7,64 ~19,69 ~22,62 ~17,59 16.5,63")),
            draw_leg("iron", "0,16 0,0", 3, 4),
            add_mirror_image(draw_rod("iron", 2.6, "1,19 ~14,22 ~15,1.3 22,1.3 ~27,1.3 ~26,7 23,6")),
            add_mirror_image(draw_rod("iron", 1.2, "2,24 ~11,22 ~12,31 ~6,32 7,28")),
            draw_turned_part("iron", "0,68 0,14", 7, VASE_PROFILE),
            draw_centred_box("leather", 58, 67, 69.5),
            mark_measured(draw_centred_box("linen", 60, 69, 72, 1.2)),
        ],
        top=[
            mark_measured(draw_ellipse("leather", 0, 30, 60)),
            mark_measured(draw_ellipse("linen", 0, 30, 56)),
            draw_ink("-22,42 ~-12,40 ~-9,29 ~5,27 12,14 20,12 | 0,54 ~4,44 ~16,44 24,34"),
        ],
    ),
    build_table(
        42,
        "tulip table",
        (73, 73, 120, 78),
        front=[
            draw_symmetric_area("linen", "0,70 24,70 ~4.5,66 4,42 ~3.5,8 ~14,4 31,1.5 31,0 0,0"),
            draw_area("shade", "8,70 24,70 ~4.5,66 4,42 ~3.5,8 ~14,4 31,1.5 31,0 14,0 ~1,5 1.5,42 ~1.5,62"),
            mark_measured(draw_symmetric_area("walnut", "0,73 60,73 60,72 55,69.5 0,69.5")),
        ],
        top=[
            mark_measured(draw_ellipse("walnut", 0, 39, 120, 78)),
            draw_wood_grain(-42, 14, 42, 64),
        ],
    ),
    build_table(
        21,
        "hairpin table",
        (74, 74, 130, 70),
        front=[
            add_mirror_image(draw_rod("steel", 1.1, "37,70 45,3 ~46,-0.5 46.6,3 47,70")),
            add_mirror_image(draw_rod("iron", 1.3, "45,70 57,3 ~58.2,-0.5 59,3 58,70")),
            add_mirror_image(draw_box("iron", 35, 68.3, 60, 70)),
            mark_measured(draw_symmetric_area("walnut", "0,74 65,74 ~65,71 63,69.5 0,69.5")),
            draw_ink("-55,72 ~-30,70.5 -5,72.3 | 8,71.4 ~30,73 56,71.6"),
        ],
        top=[
            mark_measured(
                draw_symmetric_area("walnut", "0,70 ~40,70 60,66 ~65,65 65,58 65,12 ~65,5 60,4 ~40,0 0,0")
            ),
            draw_wood_grain(-58, 8, 58, 62),
        ],
    ),
    build_table(
        36,
        "card table",
        (70, 70, 80, 80),
        front=[
            draw_leg("walnut", "-30,64 32,0", 5, 4),
            draw_leg("oak", "30,64 -32,0", 5, 4),
            draw_ellipse("steel", 0, 33, 2.2),
            add_mirror_image(draw_rod("steel", 0.9, "14,63 17,51")),
            draw_centred_box("walnut", 74, 62, 67),
            add_mirror_image(draw_box("leather", 31, 62, 37, 67)),
            mark_measured(draw_centred_box("sage", 80, 66.5, 70, 1.2)),
        ],
        top=[
            mark_measured(draw_centred_box("walnut", 80, 0, 80, 5)),
            mark_measured(draw_centred_box("sage", 68, 6, 74, 3)),
            repeat_around(draw_ellipse("ink", 27, 13, 8), 4, 40),
            draw_area("linen", "-10,34 -3,32 0,43 -7,45"),
            draw_area("linen", "-2,33 5,34 4,45 -3,44"),
        ],
    ),
    build_table(
        29,
        "picnic table",
        (74, 74, 170, 72),
        front=[
            add_mirror_image(draw_leg("umber", "46,70 8,40", 8)),
            add_mirror_image(draw_leg("walnut", "55,70 66,0", 8)),
            add_mirror_image(draw_box("umber", 49, 63, 62, 70)),
            add_mirror_image(draw_box("umber", 53, 32, 67, 40)),
            add_mirror_image(repeat_shape(draw_ellipse("steel", 60, 36, 2), 2, -4.5, 30)),
            draw_centred_box("oak", 170, 39.5, 44, 1),
            mark_measured(draw_centred_box("oak", 170, 69.5, 74, 1)),
        ],
        top=[
            add_mirror_image(draw_box("umber", 55, -32, 63, 104)),
            repeat_shape(draw_centred_box("walnut", 170, -35, -13), 2, 0, 120),
            mark_measured(repeat_shape(draw_centred_box("oak", 170, 0, 13.2), 5, 0, 14.7)),
        ],
    ),
)
