import type { Lexeme } from "../lexer";
import type { EntityKind } from "../types";
import { createSpellingMap } from "../vocabulary";
import { getAdjacentText, getLexemeText } from "./phrase";

export interface ParsedUnit {
  name: string;
  kind: EntityKind;
  next: number;
}

/** An underscore joins the words of a longer spelling. */
const UNITS: [EntityKind, ReadonlyMap<string, string>][] = [
  [
    "amount",
    createSpellingMap(`dollars dollar $ usd bucks buck us_dollars, euros euro € eur, pounds pound £ gbp quid lb lbs,
      yen ¥ jpy, rupees rupee ₹ inr, pesos peso, francs franc, cents cent ¢, pence penny`),
  ],
  [
    "dose",
    createSpellingMap(`milligrams milligram milligrammes mg mgs m_g, micrograms microgram mcg ug μg m_c_g, grams gram gm,
      milliliters milliliter millilitres millilitre ml mls m_l cc ccs, units unit, iu international_units,
      milliequivalents meq, millimoles mmol, tablets tablet tabs, capsules capsule, pills pill, drops, puffs puff,
      teaspoons teaspoon tsp, tablespoons tablespoon tbsp`),
  ],
  [
    "quantity",
    createSpellingMap(`percent % per_cent pct, kilograms kilogram kg kgs kilos, ounces ounce oz, gallons gallon gal,
      liters liter litres litre, kilometers kilometer kilometres kilometre km, meters meter metres metre,
      centimeters centimeter centimetres centimetre cm, millimeters millimeter millimetres millimetre mm,
      miles mile mi, feet foot ft, inches inch, yards yard yd yds, mph miles_per_hour miles_an_hour m_p_h,
      kph kmh km_h kilometers_per_hour kilometres_per_hour, degrees degree ° deg,
      fahrenheit °_f °_fahrenheit degrees_f degrees_fahrenheit, celsius °_c °_celsius degrees_c degrees_celsius,
      milliseconds millisecond ms, seconds sec secs, minutes minute min mins, hours hour hr hrs, days day,
      weeks week wk wks, months month mo mos, years year yr yrs, kilobytes kilobyte kb, megabytes megabyte mb,
      gigabytes gigabyte gb gigs, terabytes terabyte tb, mbps megabits_per_second, kwh kilowatt_hours`),
  ],
];

const BY_SPELLING = new Map(
  UNITS.flatMap(([kind, spellings]) => [...spellings].map(([spelling, name]) => [spelling, { name, kind }] as const)),
);

/** Parses the unit at `index`, preferring the longest spelling. */
export function parseUnit(words: Lexeme[], index: number): ParsedUnit | null {
  let unit: ParsedUnit | null = null;
  let spelling = getLexemeText(words, index);
  for (let next = index + 1; next <= index + 3; next++) {
    const found = BY_SPELLING.get(spelling);
    if (found) unit = { ...found, next };
    spelling += `_${words[next]?.gap === "/" ? getLexemeText(words, next) : getAdjacentText(words, next)}`;
  }
  return unit;
}
