// Most 32-bit instructions sign-extend their result, while a zero extension takes up to two more.
def : EarlyCombine<(i64 (G_ZEXT i32:$x)), (G_SEXT $x), [Where<(hasFlag thisInstr, "nneg")>]>;
