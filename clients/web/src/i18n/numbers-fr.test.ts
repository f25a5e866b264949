// Tests of number parsing and formatting in French.

import { registerNumberTests } from "./numbers.fixture.ts";

await registerNumberTests("fr-FR", {
  decimalSign: ",",
  million: "1\u202f234\u202f567",
  percent: "25\u00a0%",
});
