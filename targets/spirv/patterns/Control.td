// Branches. A PHI is written as OpPhi.

def : Pat<(G_BR $target), (OpBranch $target)>;
def : Pat<(G_BRCOND node:$condition, $target), (OpBranchConditional $condition, $target)>;
def : Pat<(G_SPV_SWITCH node:$selector, $default, variable_ops), (OpSwitch $selector, $default, variable_ops)>;
