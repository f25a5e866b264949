"""Upholstered chairs."""

from human_perceptron.showroom.piece import build_chair
from human_perceptron.showroom.shapes import (
    add_mirror_image,
    draw_area,
    draw_box,
    draw_centred_box,
    draw_ellipse,
    draw_ink,
    draw_leg,
    draw_symmetric_area,
    interpolate_paths,
    mark_measured,
    repeat_shape,
)

PIECES = (
    build_chair(
        20,
        "tub chair",
        (43, 76, 50, 50),
        front=[
            add_mirror_image(draw_leg("umber", "17,21 20,0", 3.4, 2)),
            add_mirror_image(draw_leg("walnut", "25,21 30,0", 4.6, 2.2)),
            draw_symmetric_area("sage", "0,76 ~24,76 ~35,70 35,60 ~34,20 26,20 0,20"),
            draw_symmetric_area("shade", "0,70 ~20,70 ~27,66 27,58 25,36 0,36"),
            add_mirror_image(
                draw_ink(
                    "0,70 ~20,70 ~27,66 27,58 25,32 0,32 |"
                    + interpolate_paths("0,70 ~0,55 0,43", "21,68 ~22,55 19,43", 4)
                )
            ),
            mark_measured(draw_centred_box("sage", 50, 32, 43, 4)),
            draw_ink("-23,40 ~0,38.5 23,40 | -27,24 27,24"),
        ],
        top=[
            draw_symmetric_area("sage", "0,61 ~35,61 35,26 35,6 ~35,1 30,1 ~25,1 25,6 0,6"),
            add_mirror_image(draw_ink("0,50 0,61 | 11,48 15,58.5 | 19,43 27,51 | 24,34 34,37 | 25,21 35,21")),
            mark_measured(draw_symmetric_area("sage", "0,50 ~25,50 25,26 25,4 ~25,0 21,0 0,0")),
            draw_ellipse("ink", 0, 24, 2.5),
        ],
    ),
    build_chair(
        5,
        "wing chair",
        (46, 112, 52, 53),
        front=[
            add_mirror_image(draw_leg("umber", "20,22 22,0", 4, 3)),
            add_mirror_image(draw_area("walnut", "24,23 33,23 ~36,16 ~30,7 ~35,2 33,0 28,0 ~26,6 ~28,15")),
            draw_symmetric_area("slate", "0,112 ~14,112 ~22,107 30,108 27,40 0,40"),
            draw_symmetric_area("shade", "0,51 ~20,51 26,62 26,44 0,44"),
            draw_ink(
                interpolate_paths("-22,84 -8,102", "8,58 22,76", 2)
                + "| -22,63 8,102 | -8,58 22,97 | 22,84 8,102 | -8,58 -22,76 | 22,63 -8,102 | 8,58 -22,97"
            ),
            add_mirror_image(draw_area("slate", "25,104 ~27,110 ~39,107 ~39,86 ~31,76 33,62 26,62 ~24,80")),
            add_mirror_image(draw_area("slate", "26,24 26,58 ~25,68 ~37,70 ~43,62 ~39,54 35,53 33,24")),
            add_mirror_image(draw_ink("30,30 30,56 ~29,64 ~37,65 ~38,58 34,59")),
            draw_centred_box("slate", 67, 21, 35, 2),
            draw_ink(interpolate_paths("-30,24 -29.6,24", "29.6,24 30,24", 21)),
            mark_measured(draw_centred_box("slate", 52, 35, 46, 4.5)),
        ],
        top=[
            add_mirror_image(draw_box("slate", 26, 1, 40, 56, 5)),
            draw_symmetric_area("slate", "0,68 ~36,68 37,56 38,38 ~34,32 30,38 28,53 0,53"),
            mark_measured(draw_centred_box("slate", 52, 0, 53, 4)),
            draw_centred_box("ink", 47, 2.5, 50.5, 3),
        ],
    ),
    build_chair(
        39,
        "armchair",
        (41, 82, 54, 58),
        front=[
            add_mirror_image(draw_ellipse("umber", 35, 3.5, 11, 7)),
            draw_symmetric_area("leather", "0,82 ~24,82 ~37,76 36,50 30,30 0,30"),
            draw_symmetric_area("shade", "0,46 ~22,46 28,58 28,38 0,38"),
            repeat_shape(draw_ellipse("umber", -18, 69, 1.8), 4, 12),
            repeat_shape(draw_ellipse("umber", -12, 58, 1.8), 3, 12),
            add_mirror_image(draw_ink("18,78 18,69 12,58 6,69 0,58 0,46 | 6,80 6,69 | 12,58 12,46")),
            draw_centred_box("leather", 60, 6, 28),
            add_mirror_image(draw_area("leather", "27,6 27,50 ~27,63 ~43,64 ~50,54 ~44,42 ~43,24 42,6")),
            add_mirror_image(draw_ink("31,10 31,49 ~31,59 ~42,60 ~45,53 ~40,43 38.5,10 31,10")),
            draw_ink(interpolate_paths("-24,10 -23.6,10", "23.6,10 24,10", 17)),
            mark_measured(draw_centred_box("leather", 54, 27, 41, 5)),
            draw_ink("-25,37.5 ~0,35.5 25,37.5"),
        ],
        top=[
            add_mirror_image(draw_box("leather", 27, -1, 47, 70, 8)),
            draw_centred_box("leather", 74, 58, 79, 10),
            mark_measured(draw_centred_box("leather", 54, 0, 58, 5)),
            draw_centred_box("ink", 48, 3, 55, 4),
        ],
    ),
)
