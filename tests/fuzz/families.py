"""The chips, in families that have the same intrinsics, and the sets of families that the tables name."""

CHIPS = {
    "gfx90a": ["gfx90a"],
    "gfx9-4": ["gfx9-4-generic"],
    "gfx942": ["gfx942"],
    "gfx950": ["gfx950"],
    "gfx10": [*(f"gfx103{last}" for last in range(7)), "gfx10-3-generic"],
    "gfx11": [*(f"gfx11{middle}{last}" for middle in (0, 5) for last in range(4)), "gfx11-generic"],
    "gfx12": ["gfx1200", "gfx1201", "gfx12-generic"],
}
FAMILIES = {chip: family for family, chips in CHIPS.items() for chip in chips}

GFX90A, GFX9_4, GFX942, GFX950, GFX10, GFX11, GFX12 = (frozenset([family]) for family in CHIPS)
FROM_CDNA3, FROM_RDNA3 = GFX9_4 | GFX942 | GFX950, GFX11 | GFX12
CDNA, RDNA = GFX90A | FROM_CDNA3, GFX10 | FROM_RDNA3
ALL, NOWHERE = CDNA | RDNA, frozenset()
BEFORE_RDNA3 = ALL - FROM_RDNA3
CDNA_WITH_FP8 = GFX942 | GFX950
