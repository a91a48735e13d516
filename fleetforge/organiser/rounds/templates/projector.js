// Counts the round down, shows a long list a screenful at a time, and reloads for new results.

const SECONDS_A_SCREEN = 10;
const clock = document.getElementById("clock");
const rows = [...document.querySelectorAll("li")];

function tick() {
  const left = Math.round(Number(clock.dataset.ends) - Date.now() / 1000);
  const whole = Math.abs(left);
  const two = (number) => String(Math.floor(number)).padStart(2, "0");
  const hours = whole >= 3600 ? `${Math.floor(whole / 3600)}:` : "";
  clock.textContent = `${left < 0 ? "+" : ""}${hours}${two((whole / 60) % 60)}:${two(whole % 60)}`;
  clock.classList.toggle("over", left <= 0);
}

function show(part) {
  const height = rows.length ? rows[0].offsetHeight : 1;
  const fit = 2 * Math.max(1, Math.floor(document.querySelector("main").clientHeight / height));
  const parts = Math.ceil(rows.length / fit);
  const turn = () => {
    rows.forEach((row, at) => {
      row.hidden = Math.floor(at / fit) !== part;
    });
    document.getElementById("part").textContent = parts > 1 ? `· ${part + 1} of ${parts}` : "";
    part += 1;
    setTimeout(part < parts ? turn : () => location.reload(), SECONDS_A_SCREEN * 1000);
  };
  turn();
}

if (clock) {
  tick();
  setInterval(tick, 250);
}
show(0);
