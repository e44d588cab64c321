export function Waiting({ text }: { text: string }) {
  return (
    <p class="lobby-waiting" role="status">
      <span class="spinner" /> {text}
    </p>
  );
}
