// Loads and stores.

multiclass Load<dag effect, RegisterClass result = GPR> {
  def "" : Inst<(outs result:$rd), (ins GPR:$base, simm12:$offset)> { let mayLoad = true; }
  def : Meaning<!cast<Instruction>(NAME), effect>;
}

multiclass ExtendingLoad<Instruction extend, ValueType type> : Load<(extend (type (G_LOAD (G_ADD $base, $offset))))>;
multiclass WholeLoad<RegisterClass result> : Load<(G_LOAD (G_ADD $base, $offset)), result>;

multiclass Store<ValueType type, RegisterClass source = GPR> {
  def "" : Inst<(outs), (ins source:$value, GPR:$base, simm12:$offset)> { let mayStore = true; }
  def : Meaning<!cast<Instruction>(NAME), (G_STORE (type $value), (G_ADD $base, $offset))>;
}

defm LB : ExtendingLoad<G_SEXT, i8>;
defm LH : ExtendingLoad<G_SEXT, i16>;
defm LW : ExtendingLoad<G_SEXT, i32>;
defm LBU : ExtendingLoad<G_ZEXT, i8>;
defm LHU : ExtendingLoad<G_ZEXT, i16>;
defm LWU : ExtendingLoad<G_ZEXT, i32>;
defm LD : WholeLoad<GPR>;
defm FLW : WholeLoad<FPR32>;
defm FLD : WholeLoad<FPR64>;

defm SB : Store<i8>;
defm SH : Store<i16>;
defm SW : Store<i32>;
defm SD : Store<i64>;
defm FSW : Store<f32, FPR32>;
defm FSD : Store<f64, FPR64>;
