// Removes the digits of a text that state no quantity.

const MONTH =
  "(?:Jan(?:uary)?|Feb(?:ruary)?|Mar(?:ch)?|Apr(?:il)?|May|June?|July?|Aug(?:ust)?|Sep(?:t|tember)?|Oct(?:ober)?|Nov(?:ember)?|Dec(?:ember)?)";
const DAY = String.raw`(?:3[01]|[12]\d|0?[1-9])(?:st|nd|rd|th)?`;
const YEAR = String.raw`(?:19|20)\d\d`;
const HOUR = String.raw`(?:1[0-2]|\d)`;
const MERIDIEM = String.raw` ?(?:[ap]\.?m|[AP]\.?M)\b`;
const CLOCK_TIME = String.raw`(?:2[0-3]|[01]?\d):[0-5]\d(?::[0-5]\d)?(?!\d)`;
const RANGE = "(?:[-–]| (?:to|through|until) )";
const DAYS = `${DAY}(?:${RANGE}${DAY})?`;

const NON_QUANTITY = new RegExp(
  [
    // URLs, e-mail addresses, mentions and emoji.
    String.raw`\bhttps?://\S+|\b[\w.+-]{1,64}@[\w.-]+|<[@#!][^<>\s]*>|:[+-]1:`,
    // Dates.
    String.raw`\b${YEAR}[-/]\d\d[-/]\d\d(?:T[\d:.]+(?:Z|[+-][\d:]+)?)?|\b\d\d?/\d\d?/(?:${YEAR}|\d\d)\b|\b\d\d?\.\d\d?\.${YEAR}\b`,
    String.raw`\b(?:${MONTH}\.? ${DAYS}|${DAYS} (?:of )?${MONTH})(?:,? ${YEAR})?\b(?![.,]\d)|\b(?:${MONTH}|Q[1-4]),? ${YEAR}\b`,
    // Times, their ranges, and offsets.
    String.raw`\b(?:${HOUR}${RANGE}(?=${HOUR}(?::[0-5]\d)?${MERIDIEM}))?(?:${CLOCK_TIME}|${HOUR}(?:\.[0-5]\d)?${MERIDIEM})(?:-${CLOCK_TIME})?`,
    String.raw`\b(?:UTC|GMT) ?[+-]\d\d?(?::?\d\d)?\b|\b1:1s?\b|\b24/7\b`,
    // Numbers that are labelled as identifiers, and Unix times with microseconds.
    String.raw`\b(?:[Ii][Dd]|HTTP|[Ss]tep)[:=]? ?\d+\b(?![.,]\d)|\b\d{10}\.\d{6}\b`,
    // Identifiers such as ENG-12 and Q3.
    String.raw`\b(?!USD|EUR|GBP|JPY|CHF|CAD|AUD|INR|CNY)(?:[A-Z]{1,20}-|[A-Za-z][A-Za-z_]{0,40})\d\w*(?:\.\d+)*`,
  ].join("|"),
  "g",
);

/** Replaces dates, times, identifiers and the like with ";", and removes the "1.", "2." that number a list's lines. */
export function removeNonQuantities(text: string): string {
  let previous = 0;
  return text
    .replace(/^[ #>]{0,8}\(?(\d{1,3})[.)] (?=\S)/gm, (marker, digits) => {
      if (Number(digits) !== 1 && Number(digits) !== previous + 1) return marker;
      previous = Number(digits);
      return "";
    })
    .replace(NON_QUANTITY, ";");
}
