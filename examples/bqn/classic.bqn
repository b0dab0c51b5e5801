# usage: bqn classic.bqn /PREFIX/lib/libgridcheck.so
# Validates the classic board, and the same with an 8 in its first cell, through the C interface.
library ← ⊑•args

# A handle is the 8 bytes of its pointer.
sudoku   ← library •FFI "i32"‿"gridcheck_rules_sudoku"‿"i64"‿"i64"‿"&i8"
array    ← "{*i8,i32,i32,[5]i64,[5]i64}"
validate ← library •FFI ⟨"i32", "gridcheck_validate_local", "*{*:i8,"∾array∾",{u64,i32,i32,[10]i64},u64,u64}", "u64", "&i8"⟩
summary  ← library •FFI "i32"‿"gridcheck_report_summary"‿"*:i8"‿"&{i32,i64,i64,i64}"
Free     ← {(library •FFI ""‿("gridcheck_"∾𝕨∾"_free")‿">*:i8") {𝕎𝕩} 𝕩}
Output   ← {code‿output: "the call failed" ! code=0 ⋄ output}

rules ← Output Sudoku 3‿3‿(8⥊0)
Check ← {
  board ← ⟨rules, ⟨𝕩, 1, 1, 5↑⋈≠𝕩, 5⥊0⟩, ⟨0, 0, 0, 10⥊0⟩, 0, 0⟩
  report ← Output Validate ⟨⋈board, 0, 8⥊0⟩
  status‿blanks‿violations‿· ← ⊑Output Summary ⟨report, ⋈4⥊0⟩
  "report" Free report
  •Out ∾⟨status⊑"invalid"‿"partial"‿"complete", ", ", •Fmt blanks, " blanks, ", •Fmt violations, " violations"⟩
}

good ← 0⌈'0'-˜"53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79"
Check good
Check 8⌾⊑ good
"rules" Free rules
