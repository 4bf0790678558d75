const DATE_FORMAT = new Intl.DateTimeFormat("en-US", { month: "long", day: "numeric", timeZone: "UTC" });

/** Returns a date such as `2027-03-14` as `March 14`. */
export function formatDate(date: string): string {
  return DATE_FORMAT.format(new Date(date));
}

/** Returns a whole amount such as 1250 as `$1,250`. */
export function formatMoney(amount: number): string {
  return `$${amount.toLocaleString("en-US")}`;
}
