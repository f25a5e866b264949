"""Tables to work at."""

from human_perceptron.showroom import pen as p
from human_perceptron.showroom.piece import table

PIECES = (
    table(
        13,
        "drafting table",
        (90, 98, 110, 75),
        front=[
            p.slab("umber", 100, 90, 95),
            p.rod("slate", 4.5, "-38,95.7 8,95.7"),
            p.pair(p.box("walnut", 37.5, 44, 42.5, 86)),
            p.pair(p.rod("iron", 1.4, "20,86 ~22,66 40,64")),
            p.rod("iron", 1, "-38,18 38,50 | 38,18 -38,50"),
            p.repeat(p.slab("oak", 80, 14, 19), 2, 0, 35),
            p.pair(p.box("oak", 35.5, 5, 44.5, 62)),
            p.pair(p.ink(p.fan("39.5,68 40.5,68", "39.5,82 40.5,82", 5))),
            p.pair(p.oval("iron", 40, 57, 5.5)),
            p.pair(p.shape("walnut", "28,0 28,3 34,7 46,7 52,3 52,0")),
            p.measured(p.slab("oak", 110, 85.5, 90, 0.8)),
        ],
        top=[
            p.slab("umber", 100, 75, 81),
            p.rod("slate", 4.5, "-38,78.5 8,78.5"),
            p.measured(p.slab("oak", 110, 0, 75, 1)),
            p.box("linen", -34, 14, 36, 64),
            p.shape("steel", "2,26 28,26 2,52"),
            p.oval("ink", -17, 46, 20),
            p.shape("walnut", "-50,8 -45,8 -45,20 44,20 44,25 -45,25 -45,37 -50,37"),
        ],
    ),
    table(
        45,
        "writing desk",
        (76, 76, 115, 60),
        front=[
            p.pair(p.leg("umber", "44,56 44,0", 4, 2)),
            p.whole("walnut", "0,73 53,73 53,52 26,52 ~26,62 18,62 0,62"),
            p.pair(p.leg("walnut", "52,52 53,0", 5.5, 2.4)),
            p.pair(p.box("walnut", 49, 50, 55, 73)),
            p.pair(p.repeat(p.box("oak", 28, 54, 47, 61.5), 2, 0, 9.5)),
            p.slab("oak", 48, 64, 71),
            p.pair(p.repeat(p.oval("iron", 37.5, 57.7, 2), 2, 0, 9.5)),
            p.rod("iron", 0.8, "-4,68.5 ~0,64.5 4,68.5"),
            p.pair(p.leg("cane", "52.9,4 53,0", 3, 2.6)),
            p.measured(p.slab("walnut", 115, 73, 76, 1.3)),
        ],
        top=[
            p.measured(p.slab("walnut", 115, 0, 60, 2)),
            p.measured(p.slab("sage", 99, 7, 53)),
            p.slab("ink", 93, 10, 50, 4),
        ],
    ),
    table(
        6,
        "school desk",
        (71, 71, 70, 50),
        front=[
            p.pair(p.rod("iron", 2.2, "25,58 26,1.1")),
            p.rod("iron", 1.8, "-26,17 26,17"),
            p.slab("walnut", 62, 55, 69),
            p.slab("umber", 54, 57.5, 66),
            p.box("slate", -22, 57.5, 0, 60.5),
            p.box("linen", -20, 60.5, -1, 62.7),
            p.pair(p.rod("sage", 2.7, "30,67 30,52 33,2")),
            p.pair(p.leg("iron", "32.9,3.4 33.1,0", 3.4)),
            p.rod("steel", 0.9, "32,62 35,62 35,57 ~37,53 39,58"),
            p.measured(p.slab("oak", 70, 68, 71, 1.3)),
        ],
        top=[
            p.measured(p.slab("oak", 70, 0, 50, 4)),
            p.ink("-35,39 35,39"),
            p.slab("ink", 36, 43, 46, 1.5),
            p.oval("iron", 27, 44.5, 5),
            p.grain(-31, 3, 31, 36),
        ],
    ),
    table(
        24,
        "pedestal desk",
        (78, 78, 140, 70),
        front=[
            p.slab("umber", 60, 30, 66),
            p.slab("walnut", 134, 62, 75),
            p.pair(p.box("walnut", 28, 5, 67, 62)),
            p.pair(p.box("umber", 26.5, 0, 68.5, 6)),
            p.pair(p.repeat(p.box("oak", 31.5, 9, 63.5, 24), 3, 0, 17.5)),
            p.pair(p.box("oak", 31.5, 64.5, 63.5, 72.5)),
            p.slab("oak", 54, 64.5, 72.5),
            p.pair(p.repeat(p.rod("iron", 1, "43,18 ~47.5,12.5 52,18"), 4, 0, 17.3)),
            p.oval("iron", 0, 68.5, 2),
            p.measured(p.slab("walnut", 140, 74.5, 78, 1.4)),
        ],
        top=[
            p.measured(p.slab("walnut", 140, 0, 70, 2)),
            p.measured(p.slab("leather", 66, 7, 63)),
            p.measured(p.pair(p.box("leather", 37, 7, 63, 63))),
            p.slab("ink", 60, 10, 60, 3),
        ],
    ),
    table(
        31,
        "workbench",
        (86, 86, 150, 60),
        front=[
            p.box("slate", -36, 21, 2, 36, 1),
            p.rod("iron", 1.2, "-24,36 -23,40 -11,40 -10,36"),
            p.ink("-36,31 2,31"),
            p.repeat(p.box("cane", 12, 21, 48, 24.5), 3, -1.5, 3.5),
            p.slab("walnut", 112, 13, 21),
            p.slab("walnut", 112, 63, 78),
            p.box("oak", -6, 65.5, 42, 75.5),
            p.oval("umber", 18, 70.5, 3.4),
            p.pair(p.leg("oak", "56,78 56,0", 10)),
            p.pair(p.repeat(p.oval("umber", 56, 17, 2), 2, 0, 52)),
            p.measured(p.slab("oak", 150, 77, 86)),
            p.repeat(p.oval("umber", -20, 81.5, 1.8), 6, 17),
            p.box("walnut", -68, 66, -38, 84, 2),
            p.rod("steel", 1.8, "-48,82 -61,54"),
            p.oval("iron", -52, 73.5, 7),
        ],
        top=[
            p.rod("steel", 2.5, "-53,0 -53,-13 | -64,-13 -42,-13"),
            p.box("walnut", -68, -9, -38, -3),
            p.measured(p.slab("oak", 150, 0, 60)),
            p.slab("shade", 134, 44, 56),
            p.repeat(p.oval("umber", -54, 7, 2.4), 8, 17),
            p.grain(-68, 13, 68, 40),
        ],
    ),
    table(
        40,
        "console table",
        (80, 80, 110, 38),
        front=[
            p.pair(p.shape("umber", "36,68 43,68 ~45,54 ~38,22 41,0 38,0 ~35,22 ~39,54")),
            p.whole("slate", "0,77 50,77 50,64 42,64 ~36,69 ~24,66 ~16,68 ~8,61 0,61"),
            p.pair(
                p.shape(
                    "slate", "41,64 44,77 51,77 ~58,66 ~49,42 ~46,10 ~53,3 51,0 46.5,0 ~43,10 ~45.5,42 ~47,60"
                )
            ),
            p.pair(p.ink("8,71 ~14,75 ~22,69 ~32,74 39,71")),
            p.whole("cane", "0,74.5 ~7,74.5 ~6,68 2,64 0,64"),
            p.pair(p.ink("0,65 0,74 | 0,65 3.5,73")),
            p.measured(p.slab("linen", 110, 76.6, 80, 1.6)),
        ],
        top=[
            p.measured(p.whole("linen", "0,38 55,38 55,12 ~55,3 45,4 ~32,8 ~16,0 0,0")),
            p.ink("-48,30 ~-34,28 ~-28,17 -12,12 | -30,21 -20,31 | 4,34 ~10,22 ~28,24 44,11 | 19,23 22,10"),
        ],
    ),
    table(
        19,
        "sewing table",
        (75, 75, 90, 45),
        front=[
            p.rod("iron", 1.8, "-36,9 36,9 | -36,52 36,14 | 36,52 -36,14"),
            p.oval("ink", 17, 38, 33),
            p.rod(
                "iron", 1, "2,38 32,38 | 17,23 17,53 | 6.5,27.5 27.5,48.5 | 6.5,48.5 27.5,27.5 | 21,38 8,12"
            ),
            p.rod(
                "iron", 2, "32,38 ~32,44.2 ~23.2,53 ~10.8,53 ~2,44.2 ~2,31.8 ~10.8,23 ~23.2,23 ~32,31.8 32,38"
            ),
            p.shape("iron", "-18,7 14,7 11,13 -15,13"),
            p.pair(p.rod("iron", 3, "36,70 36,50 ~41,34 ~32,16 41,1.5")),
            p.whole("walnut", "0,72 22,72 22,66 ~12,62 0,62"),
            p.pair(p.repeat(p.box("oak", 23, 53, 42, 62.5, 1), 2, 0, 9.5)),
            p.pair(p.repeat(p.oval("iron", 32.5, 57.7, 2.2), 2, 0, 9.5)),
            p.measured(p.slab("oak", 90, 72, 75, 1.3)),
        ],
        top=[
            p.measured(p.slab("oak", 90, 0, 45, 4)),
            p.slab("ink", 46, 12, 34, 2),
            p.repeat(p.box("iron", -16, 33, -10, 35), 2, 26),
            p.grain(-20, 14, 20, 32),
            p.ink(p.fan("-36,2 -36,5", "36,2 36,5", 19)),
        ],
    ),
)
