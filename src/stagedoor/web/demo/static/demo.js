import { follow, keepAtEnd, reconcile, showTimes } from "/chat-assets/live.js";

const $ = (id) => document.getElementById(id);

keepAtEnd($("trace"));
follow(() => `${$("chat").dataset.path}/trace?lang=${document.documentElement.lang}`, {
  onScene(scene) {
    reconcile($("jobs"), scene);
    showTimes();
  },
});

// A suggestion that has been tried gives its room back to the chat.
$("suggestions").onclick = ({ target }) => {
  if (target.matches("button")) target.hidden = true;
};

for (const button of $("panes").children) {
  button.onclick = () => {
    document.body.dataset.pane = button.getAttribute("aria-controls");
    for (const other of $("panes").children) other.setAttribute("aria-pressed", other === button);
  };
}
