import type { ComponentChildren } from "preact";

type Props = {
  accept: string;
  onFile: (file: File) => void;
  className?: string;
  isBusy?: boolean;
  children: ComponentChildren;
};

/** A button that opens a file picker, and also accepts a dropped file. */
export function FileInput({ accept, onFile, className = "", isBusy, children }: Props) {
  return (
    <label class={`button file-input ${className}`} aria-busy={isBusy}>
      {children}
      <input
        type="file"
        accept={accept}
        disabled={isBusy}
        onChange={({ currentTarget: { files } }) => files![0] && onFile(files![0])}
        // Clear the value, or choosing the same file again after editing it would fire no change event.
        onClick={({ currentTarget }) => currentTarget.value = ""}
      />
    </label>
  );
}
