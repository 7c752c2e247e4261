// Prints what LLVM's back end for each given triple knows of its instructions, one a line:
// TRIPLE NAME RESULTS OPERANDS IS_VARIADIC IMPLICIT_DEFS IMPLICIT_USES, separated by tabs.
#include "llvm/MC/MCInstrInfo.h"
#include "llvm/MC/MCRegisterInfo.h"
#include "llvm/MC/TargetRegistry.h"
#include "llvm/Support/TargetSelect.h"
#include "llvm/Support/raw_ostream.h"

using namespace llvm;

int main(int count, char **words) {
  InitializeAllTargetInfos();
  InitializeAllTargetMCs();
  for (int i = 1; i < count; i++) {
    Triple triple(words[i]);
    std::string error;
    const Target *target = TargetRegistry::lookupTarget(triple, error);
    if (!target) return 1;
    const MCInstrInfo *instructions = target->createMCInstrInfo();
    const MCRegisterInfo *registers = target->createMCRegInfo(triple);
    for (unsigned opcode = 0; opcode < instructions->getNumOpcodes(); opcode++) {
      const MCInstrDesc &desc = instructions->get(opcode);
      outs() << words[i] << '\t' << instructions->getName(opcode) << '\t' << desc.getNumDefs() << '\t'
             << desc.getNumOperands() << '\t' << int(desc.isVariadic());
      for (ArrayRef<MCPhysReg> implicit : {desc.implicit_defs(), desc.implicit_uses()}) {
        outs() << '\t';
        for (MCPhysReg reg : implicit) outs() << StringRef(registers->getName(reg)).lower() << ' ';
      }
      outs() << '\n';
    }
  }
}
