// What a description can tell `tdsel check`.

// On a pattern or a lowering: the codes of findings that are meant, such as "lost-property". Say why in a comment.
class Waive<list<string> codes> { list<string> Waived = codes; }
