import { Icon, type IconShape } from "./icon.tsx";

/** An illustrated list of an activity's steps, for a player who is waiting for it to begin. */
export function Instructions({ steps }: { steps: [IconShape, string][] }) {
  return (
    <ol class="instructions panel">
      {steps.map(([shape, text]) => (
        <li key={text}>
          <Icon shape={shape} />
          {text}
        </li>
      ))}
    </ol>
  );
}
