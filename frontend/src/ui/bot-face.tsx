/** Has no text of its own, since it is always beside the bot's name. */
export function BotFace({ name }: { name: string }) {
  const icons = new URL(document.documentElement.dataset.icons ?? "", location.href);
  return (
    <img class="bot-face" src={new URL(`bots/${name.toLowerCase()}.svg`, icons).href} alt="" />
  );
}
