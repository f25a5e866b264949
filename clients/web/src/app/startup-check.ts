// Runs after main.tsx as a classic ES5 script, and shows a message if main.tsx did not finish.
if (!document.documentElement.hasAttribute("data-started")) {
  document.body.appendChild(document.createElement("main")).className = "centered-layout stack";
  document.body.lastChild!.textContent = document.getElementById("startup-check")!.getAttribute(
    "data-message",
  );
}
