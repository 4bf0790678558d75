// The report's only script: it filters the tasks, and opens the one that a link names.
const ELEMENT_IDS = ["search", "suite", "service", "outcome", "shown", "none"];
const [search, suite, service, outcome, shown, none] = ELEMENT_IDS.map((id) => document.getElementById(id));
const tasks = Array.from(document.querySelectorAll(".task"), (element) => ({
  element,
  text: ["summary", ".prompt"].map((part) => element.querySelector(part).textContent.toLowerCase()).join(" "),
}));

function applyFilters() {
  for (const { element, text } of tasks) {
    element.hidden = !(
      text.includes(search.value.trim().toLowerCase()) &&
      (!suite.value || element.dataset.suite === suite.value) &&
      (!service.value || element.dataset.service === service.value) &&
      (!outcome.value || element.dataset.outcomes.split(" ").includes(outcome.value))
    );
  }
  const count = tasks.filter(({ element }) => !element.hidden).length;
  shown.textContent = count === tasks.length ? count : `${count} of ${tasks.length}`;
  none.hidden = count > 0;
}

function openTask(hash) {
  const task = document.getElementById(hash.slice(1));
  if (!task) return;
  if (task.hidden) search.value = suite.value = service.value = outcome.value = "";
  applyFilters();
  task.open = true;
  task.scrollIntoView();
}

document.querySelector(".filters").addEventListener("input", applyFilters);
document.querySelector(".map").addEventListener("click", ({ target }) => target.hash && openTask(target.hash));
applyFilters();
openTask(location.hash);
