const timer = document.querySelector("[role=timer]");
setInterval(() => {
  timer.textContent = Math.max(0, timer.textContent - 1);
}, 1000);
