export function CleanupHistory() {
  return null;
}
