import "./standings.css";

// On a phone the tabs scroll sideways, and the current one may start out of sight.
for (const tab of document.querySelectorAll<HTMLElement>(".tabs > [aria-current]")) {
  const strip = tab.parentElement;
  if (strip) strip.scrollLeft = tab.offsetLeft - (strip.clientWidth - tab.offsetWidth) / 2;
}
