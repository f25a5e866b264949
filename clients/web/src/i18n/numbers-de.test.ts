// Tests of number parsing and formatting in German.

import { registerNumberTests } from "./numbers.fixture.ts";

await registerNumberTests("de-CH", { decimalSign: ",", million: "1.234.567", percent: "25\u00a0%" });
