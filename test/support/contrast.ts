/** Runs in a page. Returns the visible texts whose contrast with their background is below WCAG's 4.5:1. */
export function listLowContrastTexts() {
  const canvas = new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true });
  const computeLuminance = (layers) => {
    for (const color of layers) {
      canvas.fillStyle = color;
      canvas.fillRect(0, 0, 1, 1);
    }
    const [red, green, blue] = Array.from(canvas.getImageData(0, 0, 1, 1).data, (byte) =>
      byte <= 10 ? byte / 255 / 12.92 : ((byte / 255 + 0.055) / 1.055) ** 2.4,
    );
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue + 0.05;
  };
  const listBackgrounds = (element) =>
    element ? [...listBackgrounds(element.parentElement), getComputedStyle(element).backgroundColor] : [];
  return [...document.body.querySelectorAll("*")].flatMap((element) => {
    const hasText = [...element.childNodes].some((node) => node.nodeType === Node.TEXT_NODE && node.data.trim());
    if (!hasText || !element.checkVisibility() || element.closest("[aria-hidden=true]")) return [];
    const backgrounds = listBackgrounds(element);
    const [text, background] = [[...backgrounds, getComputedStyle(element).color], backgrounds].map(computeLuminance);
    const ratio = Math.max(text, background) / Math.min(text, background);
    return ratio < 4.5 ? `${ratio.toFixed(2)} ${element.className}: ${element.textContent.slice(0, 40)}` : [];
  });
}
