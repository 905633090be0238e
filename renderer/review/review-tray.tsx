export function ReviewTray() {
  return null;
}
