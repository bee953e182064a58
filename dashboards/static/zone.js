// Tells the server the browser's time zone, and lets the viewer choose another.
const YEAR = 365 * 24 * 3600;
const menu = document.getElementById("zone");
const own = Intl.DateTimeFormat().resolvedOptions().timeZone;

const cookie = (name) => document.cookie.match(`(?:^|; )${name}=([^;]*)`)?.[1];

function keep(name, zone) {
  document.cookie = `${name}=${zone}; Path=/; Max-Age=${zone ? YEAR : 0}; SameSite=Lax`;
}

if (cookie("browser_zone") !== own) {
  keep("browser_zone", own);
  // With cookies refused, loading again would change nothing, and never end.
  if (cookie("browser_zone") && !cookie("chosen_zone") && menu.value !== own) location.reload();
}

const others = ["UTC", ...Intl.supportedValuesOf("timeZone")].filter((zone) => zone !== menu.value);
menu.append(new Option(`This browser's (${own})`, ""), ...others.map((zone) => new Option(zone)));
menu.disabled = false;

menu.addEventListener("change", () => {
  keep("chosen_zone", menu.value);
  const address = new URL(location);
  address.searchParams.delete("timezone");
  history.replaceState(null, "", address);
  location.reload();
});
