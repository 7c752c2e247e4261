/* Comments /* nest */, and may stand before a directive. */ #define FIRST
#ifdef FIRST // a comment
def Taken;
  #ifndef FIRST
  Text that is off need not be TableGen: " [{ é
    #define SECOND
  #else
def AlsoTaken;
  #endif
#else
def NotTaken;
#endif
#ifdef SECOND
def NeverDefined;
#endif
def 4ever
#pasted;
