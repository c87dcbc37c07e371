/** The number `units / 10^places`. */
export interface Decimal {
  units: bigint;
  places: number;
}

/** Reads a finite number as the shortest decimal that prints it, which is the one that was typed. */
export function decimalOf(value: number): Decimal {
  const [mantissa, exponent = '0'] = String(value).split('e');
  const [whole, fraction = ''] = mantissa.split('.');
  const places = fraction.length - Number(exponent);
  const units = BigInt(whole + fraction);
  return places < 0 ? { units: units * 10n ** BigInt(-places), places: 0 } : { units, places };
}

export function decimalText({ units, places }: Decimal): string {
  const digits = String(units).padStart(places + 1, '0');
  const point = digits.length - places;
  const fraction = digits.slice(point).replace(/0+$/, '');
  return digits.slice(0, point) + (fraction && `.${fraction}`);
}

/** An exact test of whether `top / size` is at least the decimal. */
export function atLeast(target: number): (top: number, size: number) => boolean {
  const { units, places } = decimalOf(target);
  const scale = 10n ** BigInt(places);
  return (top, size) => {
    // Rounding can make unequal numbers equal, but it never swaps them.
    if (top / size !== target) return top / size > target;
    return top === size || BigInt(top) * scale >= units * BigInt(size);
  };
}
