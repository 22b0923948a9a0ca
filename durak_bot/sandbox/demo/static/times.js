// A <tg-time> in the reader's language and the browser's zone.

const CLOCK = { hour: "2-digit", minute: "2-digit", hourCycle: "h23" };
const PARTS = {
  w: { weekday: "long" },
  d: { day: "2-digit", month: "2-digit", year: "2-digit" },
  D: { day: "numeric", month: "long", year: "numeric" },
  t: CLOCK,
  T: { ...CLOCK, second: "2-digit" },
};
const UNIT_SECONDS = { day: 86400, hour: 3600, minute: 60, second: 1 };

export function formatTime(unix, format, language) {
  if (format === "r") return formatRelative(Math.round(unix - Date.now() / 1000), language);
  const options = Object.assign({}, ...[...format].map((letter) => PARTS[letter]));
  return new Intl.DateTimeFormat(language, options).format(unix * 1000);
}

function formatRelative(seconds, language) {
  const fits = (unit) => Math.abs(seconds) >= UNIT_SECONDS[unit];
  const unit = Object.keys(UNIT_SECONDS).find(fits) ?? "second";
  const count = Math.round(seconds / UNIT_SECONDS[unit]);
  return new Intl.RelativeTimeFormat(language).format(count, unit);
}
