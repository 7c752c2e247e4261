// Shorter code for trees that real programs have. `tdsel suggest --from` found each of these.

// A sign or a borrow makes a mask.
def : Pat<(select (i1 (setlt GR32:$x, 0)), GR32:$a, 0), (AND32rr (SAR32ri $x, 31), $a)>;
def : Pat<(select (i1 (setge GR32:$x, 0)), GR32:$x, -1), (OR32rr (SAR32ri $x, 31), $x)>;
def : Pat<(i32 (sext (i1 (setge GR32:$x, 0)))), (SAR32ri (NOT32r $x), 31)>;
def : Pat<(i32 (sext (i1 (seteq GR32:$x, 0)))), (sequence (CMP32ri $x, 1), (SBB32rr $x, $x))>;
