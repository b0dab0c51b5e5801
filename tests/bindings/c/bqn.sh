# usage: sh bqn.sh EXAMPLE-FOLDER LIBRARY
if ! command -v bqn >/dev/null; then
  echo "SKIPPED: there is no bqn on PATH"
  exit 77
fi
bqn "$1/classic.bqn" "$2" | diff "$1/expected.txt" -
