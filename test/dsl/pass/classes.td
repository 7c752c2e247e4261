// Inheritance, template arguments, `let` and late binding.
class Unit;
class Named { string Label = NAME # "!"; }
class Sized<int bytes = 4, int width = !mul(bytes, 8)> {
  int Bytes = bytes;
  int Width = width;
  int Twice = !add(Width, Width);
}
class Unit { code Note = [{ forward-declared }]; }

def Default : Sized, Named;
def ByPosition : Sized<2>;
def ByName : Sized<width = 7>, Unit;
def Late : Sized<1> { let Width = 100; }

let Bytes = 9 in {
  def Outer : Sized;
  let Bytes = 10 in def Inner : Sized;
  def BodyWins : Sized { let Bytes = 11; }
}

deftype Widths = list<int>;
def Selfish : Unit {
  Unit Me = Selfish;
  defvar two = 2;
  Widths All = [two, Sized<two>.Width, Sized<two>.Bytes];
  field int Unknown;
  field int Derived = !add(Unknown, 1);
  assert !eq(All[1], 16), "two bytes have " # All[1] # " bits";
}
