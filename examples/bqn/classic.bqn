# usage: bqn classic.bqn /PREFIX/lib/libgridcheck.so
# Validates the classic board, and the same with an 8 in its first cell, through the C interface.
library ← ⊑•args

# A handle is kept as the 8 bytes of its pointer. A board has two arrays: its cells, and no givens.
board      ← "{*:i8,{*i8,i32,i32,[5]i64,[5]i64},[12]i64,[2]u64}"
sudoku     ← library •FFI "i32"‿"gridcheck_rules_sudoku"‿"i64"‿"i64"‿"&i8"
validate   ← library •FFI "i32"‿"gridcheck_validate_local"‿("*"∾board)‿"u64"‿"&i8"
summary    ← library •FFI "i32"‿"gridcheck_report_summary"‿"*:i8"‿"&{i32,i64,i64,i64}"
freeReport ← library •FFI ""‿"gridcheck_report_free"‿">*:i8"
Result     ← {code‿result: "a call to gridcheck failed" ! code=0 ⋄ result}

rules ← Result Sudoku 3‿3‿(8⥊0)
cells ← (@ •FFI "*i8"‿"malloc"‿">u64") {𝕎𝕩} 81  # A struct cannot point into a BQN array.
Check ← {
  (↕81) cells.Write¨ 𝕩
  report ← Result Validate ⟨⋈⟨rules, ⟨cells, 1, 1, 5↑⋈81, 5⥊0⟩, 12⥊0, 0‿0⟩, 0, 8⥊0⟩
  status‿blanks‿violations‿· ← ⊑Result Summary ⟨report, ⋈4⥊0⟩
  FreeReport report
  •Out ∾⟨status⊑"invalid"‿"partial"‿"complete", ", ", •Fmt blanks, " blanks, ", •Fmt violations, " violations"⟩
}

good ← 0⌈'0'-˜"53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79"
Check good
Check 8⌾⊑ good
