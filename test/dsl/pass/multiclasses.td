// Multiclasses, loops, sets, and the names that they make.
class Op<int width> { int Width = width; string Own = NAME; }
class Tagged { bit Tag = 1; }

multiclass Pair<int width, list<int> lanes = []> {
  def _r : Op<width>;
  def Wide#NAME : Op<!mul(width, 2)> { Op Narrow = !cast<Op>(NAME # "_r"); }
  def : Op<width>;
  foreach count = lanes in {
    defvar total = !mul(count, width);
    if !gt(total, 64) then def _big#count : Op<total>;
    else def _x#count : Op<total>;
  }
}

multiclass Both<int width> : Pair<width> {
  defm _v : Pair<width, [2, 4]>;
}

defset list<Op> All = {
  defm Add : Both<32>;
  let Tag = 0 in defm Sub : Pair<8>, Tagged;
}
defm : Pair<1>;

foreach i = {0-1, 7} in
  foreach j = 2...1 in
    def R#i#_#j : Op<!add(i, j)>;

def Summary { int Count = !size(All); bit HasBig = !exists<Op>("Add_v_big4"); }
