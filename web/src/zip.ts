// Saving the work as a zip, which needs no Python, and reading one for Python to open.
import { unzipSync, zipSync } from "fflate";

export const MOST_BYTES = 20_000_000;

// The rest of a workspace. If it cannot be fetched, the zip still has all that is the student's.
const around = fetch(new URL("workspace.zip", import.meta.url))
  .then(async (response) => unzipSync(new Uint8Array(await response.arrayBuffer())))
  .catch(() => ({}));

export async function saveZip(files: Record<string, Uint8Array>): Promise<void> {
  const late = new Promise<object>((resolve) => setTimeout(resolve, 2000, {}));
  const zip = zipSync({ ...(await Promise.race([around, late])), ...files });
  const href = URL.createObjectURL(new Blob([zip], { type: "application/zip" }));
  Object.assign(document.createElement("a"), { href, download: "my-war.zip" }).click();
}

/** Return it in base 64. */
export function readZip(file: File): Promise<string> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result).split("base64,")[1] ?? "");
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(file);
  });
}
