# usage: bqn classic.bqn /PREFIX/lib/libgridcheck.so
# Validates the classic board, and the same with an 8 in its first cell, through the C interface.
library ← ⊑•args

# A handle is kept as the 8 bytes of its pointer. A board is its rules, its cells, and 30 words of zeros.
board      ← "{*:i8,{*i8,i32,i32,[5]i64,[5]i64},[30]i64}"
sudoku     ← library •FFI "i32"‿"gridcheck_rules_sudoku"‿"i64"‿"i64"‿"&i8"
validate   ← library •FFI "i32"‿"gridcheck_validate_local"‿("*"∾board)‿"u64"‿"&i8"
summary    ← library •FFI "i32"‿"gridcheck_report_summary"‿"*:i8"‿"&{i32,i64,i64,i64,i64,i64,i64,i64,i64}"
freeReport ← library •FFI ""‿"gridcheck_report_free"‿">*:i8"
Result     ← {code‿result: "a call to gridcheck failed" ! code=0 ⋄ result}

rules ← Result Sudoku 3‿3‿(8⥊0)
cells ← (@ •FFI "*i8"‿"malloc"‿">u64") {𝕎𝕩} 81  # A struct cannot point into a BQN array.
Check ← {
  (↕81) cells.Write¨ 𝕩
  report ← Result Validate ⟨⋈⟨rules, ⟨cells, 1, 1, 5↑⋈81, 5⥊0⟩, 30⥊0⟩, 0, 8⥊0⟩
  status‿blanks‿violations ← 3↑⊑Result Summary ⟨report, ⋈9⥊0⟩
  FreeReport report
  •Out ∾⟨status⊑"invalid"‿"partial"‿"complete", ", ", •Fmt blanks, " blanks, ", •Fmt violations, " violations"⟩
}

good ← 0⌈'0'-˜"53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79"
Check good
Check 8⌾⊑ good
