// Bits that name operands stay references until a subclass gives them values.
class Format<bits<3> opcode, bit wide> {
  bits<2> rd;
  bit flag;
  bits<8> Inst;
  let Inst{7...5} = opcode;
  let Inst{0-1} = rd;
  let Inst{2} = flag;
  let Inst{4, 3} = !if(wide, rd{1...0}, 0b01);
}

def Open : Format<0b101, true>;
def Fixed : Format<2, false> { let rd = 2; let flag = 1; }
let rd<0> = 1 in def Half : Format<-1, true>;
