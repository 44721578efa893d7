# Compares what a driver printed with expected.txt, whose lines are a case, a label and a number.
#   awk -v who=gcc -f judge.awk expected.txt printed.txt
function special(word) {
  word = tolower(word)
  return word ~ /nan/ ? "nan" : word ~ /^-inf/ ? "-inf" : word ~ /inf/ ? "inf" : ""
}
function size(number) { return number < 0 ? -number : number }

NR == FNR {
  split($0, parts, "\t")
  at = ++count[parts[1]]
  label[parts[1], at] = parts[2]
  wanted[parts[1], at] = parts[3]
  next
}

{
  printed[$1] = NF - 1
  for (i = 1; i < NF; i++) {
    found = $(i + 1)
    own = wanted[$1, i]
    if (special(found) != "" || special(own) != "") gap = special(found) != special(own)
    else gap = size(found - own) / (size(own + 0) > 1 ? size(own + 0) : 1)
    total++
    same += gap == 0
    if (gap > worst) worst = gap
    if (gap > 1e-12 && !wrong[$1]++) printf "%s: in %s, %s is %s, not %s\n", who, $1, label[$1, i], found, own
  }
}

END {
  for (name in count) {
    fields++
    if (printed[name] != count[name]) printf "%s: %s has %d numbers, not %d\n", who, name, printed[name], count[name]
    failed += printed[name] != count[name] || wrong[name]
  }
  printf "%s: %d of %d fields agree; %d of %d numbers are the same bits, and the worst is off by %.2g\n",
    who, fields - failed, fields, same, total, worst
  exit failed || !fields
}
