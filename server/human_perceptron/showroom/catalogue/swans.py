"""Black swans: neither tables nor chairs, although a line classifies them as one or the other."""

from human_perceptron.showroom.piece import build_swan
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
    draw_turned_part,
    interpolate_paths,
    repeat_shape,
)

PIECES = (
    build_swan(
        101,
        "bed",
        (55, 115, 200, 140),
        front=[
            draw_centred_box("walnut", 200, 22, 36),
            draw_centred_box("linen", 198, 35, 55, 6),
            draw_area("linen", "-97,78 ~-72,80 ~-56,64 -54,55 -90,54 ~-99,62"),
            draw_ink("-93,73 ~-84,62 -66,58"),
            draw_area(
                "slate", "-58,58 ~-20,64 ~30,58 ~80,62 98,56 98,27 ~70,21 ~40,29 ~10,21 ~-24,28 -56,24"
            ),
            draw_ink(
                interpolate_paths("-22,60 ~-18,44 -21,26", "74,59 ~78,44 75,25", 5) + "| -40,43 ~30,40 98,43"
            ),
            draw_area("linen", "-61,58 ~-50,62 -38,61 ~-34,42 -38,25 -59,22 ~-56,42"),
            draw_turned_part("walnut", "-102,108 -102,52", 8),
            draw_turned_part("walnut", "102,80 102,52", 8, CIGAR_PROFILE),
            add_mirror_image(draw_turned_part("walnut", "102,20 102,0", 8, CIGAR_PROFILE)),
            add_mirror_image(draw_box("walnut", 97.5, 18, 106.5, 56, 1)),
            repeat_shape(draw_ellipse("walnut", -102, 110.5, 9), 2, 204, -28),
            draw_area("leather", "-20,0 -20,2.5 -8,3 -7,7 ~5,7 6,0"),
        ],
    ),
    build_swan(
        102,
        "dog",
        (52, 76, 62, 24),
        front=[
            draw_area("walnut", "-17,32 -9,32 ~-11,18 -11,3 ~-11,0 -13,0 -20,0 ~-20,3.5 -16,4"),
            draw_area("walnut", "14,36 24,36 ~22,24 25,15 23,0 15,0 ~15,3.5 19,4 19.5,14 ~12,24"),
            draw_area("leather", "28,49 ~43,50 45,69 ~51,47 32,43"),
            draw_area(
                "leather",
                "-51,66 ~-45,68 -41,68.5 ~-38,76 -31,76 ~-23,76 -20,64 ~-16,53 -6,52 ~8,50 21,52 ~35,52 "
                "35,38 ~34,26 41,17 40,2 ~40,0 38,0 32,0 ~31,4 35.5,4.5 35,15 ~22,22 19,35 ~10,35 ~0,27 "
                "-15,28 ~-18,16 -18.5,3 ~-18.5,0 -21,0 -28,0 ~-28,4 -24,4.5 -25,28 ~-34,37 ~-32,52 -35,58 "
                "-46,58 ~-52,59",
            ),
            draw_area("linen", "-32.5,50 ~-22,44 ~-22,34 -25,28 ~-33.5,36"),
            draw_area("umber", "-8,52.2 ~4,50.5 14,51.2 ~15,39 ~-6,39"),
            draw_rod("slate", 2.6, "-32.5,53 ~-25,54 -18.5,59"),
            draw_ellipse("cane", -32, 49, 3.6),
            draw_area("umber", "-32,74 ~-24,78 ~-20,62 ~-27,54 ~-33,64"),
            draw_ellipse("iron", -50.5, 64.6, 4.4, 3.8),
            draw_ellipse("iron", -38.5, 68, 2),
            draw_ink("-49,60.6 ~-42,59.5 -39,62 | 19,35 ~18,41 22,45 | -15,28 ~-13,34 -14,39"),
        ],
    ),
    build_swan(
        103,
        "bathtub",
        (60, 84, 170, 75),
        front=[
            draw_rod("steel", 3, "-72,58 -72,75 ~-72,82.5 -65,82.5 ~-58,82.5 -58,75"),
            draw_rod("steel", 2, "-72,67 -79,67 | -79,64 -79,70"),
            repeat_shape(draw_ellipse("linen", -22, 61, 17), 3, 23),
            repeat_shape(draw_ellipse("linen", -33, 60, 12), 5, 22, 0.4),
            repeat_shape(draw_ellipse("linen", 12, 77, 5), 2, 11, 4),
            draw_symmetric_area("sage", "0,56 81,56 ~78,12 46,12 0,12"),
            draw_area("shade", "81,56 ~78,12 46,12 -46,12 ~-58,12 -66,21 ~-20,16 ~66,16 70,56"),
            add_mirror_image(
                draw_area("leather", "42,19 ~50,26 60,21 ~62,12 ~58,7 ~67,4 64,0 55,0 ~50,4 ~53,12")
            ),
            add_mirror_image(draw_ink("54,12 48,19 | 55,12 53,21 | 56,12 58,19")),
            draw_centred_box("linen", 170, 54, 60, 3),
            draw_area("slate", "38,61 60,61 ~62,45 60,31 39,31 ~40,45"),
            draw_ink("39,36 60.5,36 | 39,38.5 60.7,38.5"),
        ],
    ),
    build_swan(
        104,
        "fridge",
        (150, 150, 60, 62),
        front=[
            add_mirror_image(draw_leg("steel", "23,7 24,0", 5, 3)),
            draw_centred_box("iron", 56, 5, 14, 1),
            draw_symmetric_area("sage", "0,150 16,150 ~30,150 30,136 30,110 0,110"),
            draw_centred_box("sage", 60, 13, 109, 2.5),
            draw_area("shade", "24,13 30,13 30,136 ~30,147 21,149.4 ~24,144 24,136"),
            draw_rod("steel", 2.6, "-22,116 -22,130 | -22,102 -22,78"),
            draw_area("linen", "-4,92 15,94 17,70 -2,68"),
            draw_ellipse("slate", 5.6, 91.5, 3.6),
            draw_ink("0,85 12,86 | 0.4,80 10,81 | 1,75 13,76 | -9,139 9,139 | -5,136 5,136"),
        ],
    ),
    build_swan(
        105,
        "grand piano",
        (100, 170, 180, 150),
        front=[
            draw_area("umber", "-56,100 -56,170 -30,170 ~-4,170 ~20,134 ~66,134 ~88,122 88,100"),
            draw_area("iron", "-52,100 -52,166 -30,166 ~-6,166 ~18,130 ~64,130 ~84,120 84,100"),
            draw_area("leather", "-52,100 -52,106 ~10,108 80,100"),
            draw_rod("steel", 2, "-8,100 -22,162"),
            draw_area("linen", "-76,99 -70,125 -58,125 -63,99"),
            draw_rod("iron", 2.6, "-46,66 -46,12 | -46,14 -28,66"),
            draw_rod("leather", 2, "-48,8 -61,7"),
            draw_box("iron", -51, 5, -41, 14, 1),
            repeat_shape(draw_turned_part("iron", "-64,66 -64,4", 12), 2, 136),
            repeat_shape(draw_ellipse("leather", -64, 2.5, 5), 2, 136),
            draw_box("linen", -100, 72, -74, 79),
            draw_box("iron", -91, 79, -74, 82),
            draw_area("iron", "-102,64 -102,73 -80,73 ~-74,74 ~-74,100 -64,100 86,100 ~90,100 90,96 90,64"),
            draw_rod("leather", 1.4, "-90,68 87,68"),
        ],
    ),
    build_swan(
        106,
        "person",
        (172, 172, 46, 26),
        front=[
            add_mirror_image(draw_area("umber", "4,7 13,7 ~21,4 20,0 4,0")),
            draw_symmetric_area("iron", "0,98 16,98 ~18,80 15.5,50 13.5,6 4,6 3.5,50 0,80"),
            draw_area("leather", "-26,88 -20.5,88 ~-18,80 ~-22,74 ~-27,78"),
            draw_area("leather", "38,146 ~35,152 32,156 ~34,158 37.5,154 ~37,166 ~46,165 ~46,152 43,146"),
            draw_centred_box("leather", 8, 140, 153),
            draw_area(
                "slate",
                "-6,145 ~-18,143 -21,138 ~-27,118 -27.5,88 -19.5,87 ~-19,110 -16,124 ~-15,106 -17.5,91 "
                "~0,88 17.5,91 ~15,108 17,127 ~28,117 ~43,117 45,146 37,147 34,130 ~24,142 6,145 ~0,137",
            ),
            draw_ink("-17,95 ~0,92 17,95 | -27,92 -19.5,91 | 36.5,143 44.7,142 | -8,144 ~0,133 8,144"),
            draw_symmetric_area("umber", "0,172 ~12,172 ~14,158 12,149 0,149"),
            draw_ellipse("leather", 0, 158, 16, 21),
            draw_area("umber", "-9,160 ~-9,171 ~9,171 9,160 ~4,163 2,166 ~-3,161"),
            add_mirror_image(draw_ellipse("iron", 3.3, 158.5, 1.1)),
            draw_ink("-3,153 ~0,150.5 3,153 | 0,157.5 0.8,155 0,155"),
        ],
    ),
    build_swan(
        107,
        "black swan",
        (38, 82, 70, 34),
        front=[
            draw_area(
                "iron",
                "-30,0 ~-44,8 ~-41,30 ~-22,52 ~-19,71 ~-28,76 -31,69 -37,64 -41,69 ~-40,82 -28,82 "
                "~-12,82 ~-11,54 ~-26,32 -20,25 ~10,30 36,24 52,31 ~48,6 30,0",
            ),
            draw_area(
                "iron", "-22,17 ~-14,39 12,38 ~28,37 40,43 ~39,35 33,32 44,33 ~41,25 34,23 40,21 ~26,3 ~-14,3"
            ),
            draw_rod("steel", 0.9, "2,29 ~20,28 33,32 | 0,21 ~18,19 33,23 | 0,13 ~14,11 25,14"),
            draw_area("leather", "-41,70 -36,65 ~-40,60 -46,56.5 ~-46,62"),
            draw_ellipse("linen", -36.4, 72, 2),
            draw_rod("slate", 1.6, "-50,1 ~-42,4 ~-30,-1 ~-18,4 ~-6,-1 ~6,4 ~18,-1 ~30,4 ~42,-1 52,2"),
        ],
    ),
)
