/** A horizontal bar that shows `fraction`. Screen readers skip it, so adjacent text must give the value. */
export function Meter({ fraction }: { fraction: number }) {
  return (
    <div class="meter" aria-hidden="true">
      <div style={{ width: `${100 * fraction || 0}%` }} />
    </div>
  );
}
