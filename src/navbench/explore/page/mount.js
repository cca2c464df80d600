function mountExplorer(element, ask) {
  const host = Object.assign(document.createElement("div"), { className: "navbench-explorer" });
  element.append(host);
  ask({ ask: "open" }).then(() => (host.dataset.state = "ready"));
  return () => host.remove();
}
