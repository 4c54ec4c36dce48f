import type { Command } from "commander";
import { storeSizes } from "../../shared/adapters/local/housekeeping";
import { storeFolder } from "../../shared/api/client/open";
import { sumOf } from "../../shared/numerics/sum";
import { formatFixed } from "../../shared/report/format";
import { onRun } from "../options";
import { answer, textTable } from "../output";
import { refuseRemote } from "../store";

export function sizeCommand(program: Command): void {
  onRun(program.command("size").description("what the local store takes on disk"), (options) => {
    refuseRemote(options, "size");
    const home = storeFolder();
    const parts = storeSizes(home);
    const bytes = sumOf(Object.values(parts));
    const sizes = Object.entries({ ...parts, total: bytes });
    const rows = sizes.map(([part, size]) => [part, formatFixed(size / 1e6, 1)]);
    answer(options, { home, bytes, parts }, () => textTable([home, "MB"], rows));
  });
}
