// Numbers that are short enough for a node of the tree.

const MOST_FIGURES = 7;
/** Values that agree to this many digits differ only by rounding. */
const SURE_DIGITS = 12;
const COMPACT = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 3 });

/**
 * `value`, written so that it differs from those of its `rivals` that are not equal to it.
 * If there is no room for so many digits, it is written as its distance below the greatest of
 * those that would read alike.
 */
export function toldApart(value, rivals) {
  if (typeof value !== "number") return value;
  const rounded = (digits) => (each) => Number(each.toPrecision(digits));
  const [own, ...others] = [value, ...rivals].filter(Number.isFinite).map(rounded(SURE_DIGITS));
  const plain = short(own);
  const values = [...new Set([own, ...others.filter((other) => short(other) === plain)])];
  if (values.length === 1) return plain;
  for (let digits = 3; digits <= MOST_FIGURES; digits++) {
    const write = (each) => bare(rounded(Math.max(digits, wholeDigits(each)))(each));
    const texts = new Set(values.map(write));
    const fits = [...texts].every((text) => text.replace("−", "").length <= MOST_FIGURES);
    if (fits && texts.size === values.length) return write(own);
  }
  const greatest = Math.max(...values);
  return own === greatest ? plain : `Δ${short(own - greatest)}`;
}

export function short(value) {
  if (typeof value !== "number") return value;
  const size = Math.abs(value);
  if (size >= 1e15 || (size > 0 && size < 1e-5)) return bare(value.toExponential(0));
  if (size < 1) return bare(Number(value.toPrecision(2)));
  if (size < 100) return bare(Number(value.toFixed(2)));
  return bare(size < 100000 ? Math.round(value) : COMPACT.format(value));
}

/** With a true minus sign, and no zero before the point. */
function bare(number) {
  return String(number)
    .replace(/^(-?)0\./, "$1.")
    .replace("-", "−");
}

function wholeDigits(value) {
  return Math.min(Math.abs(value).toFixed(0).length, SURE_DIGITS);
}
