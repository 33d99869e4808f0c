// What the other scripts share. conf.txt loads them in order, once the page has been read.
// They are not modules, since a page that is opened as a file cannot load those.
const element = (tag, properties) => Object.assign(document.createElement(tag), properties);

function save(name, content) {
  const file = new Blob([JSON.stringify(content, null, 1)], { type: "application/octet-stream" });
  element("a", { href: URL.createObjectURL(file), download: name }).click();
}

// Act once, when the reader has scrolled to within a screen and a half of the target.
function whenNear(target, act) {
  const observer = new IntersectionObserver((entries) => {
    if (!entries.at(-1).isIntersecting) return;
    observer.disconnect();
    act();
  }, { rootMargin: "150% 0px" });
  observer.observe(target);
}
