// Tests of number parsing and formatting in English.

import { registerNumberTests } from "./numbers.fixture.ts";

await registerNumberTests("en-GB", { decimalSign: ".", million: "1,234,567", percent: "25%" });
