/** Moves the focus among the items if the key is one of these two arrows, Home or End. */
export function moveFocus(
  event: KeyboardEvent,
  items: readonly HTMLElement[],
  [back, forward]: readonly [string, string],
): HTMLElement | undefined {
  const at = items.indexOf(document.activeElement as HTMLElement);
  const places = { [back]: Math.max(at, 0) - 1, [forward]: at + 1, Home: 0, End: -1 };
  const place = places[event.key];
  if (place === undefined) return undefined;
  event.preventDefault();
  const item = items.at(place % items.length);
  item?.focus();
  return item;
}
