// Tests of number parsing and formatting in Spanish.

import { registerNumberTests } from "./numbers.fixture.ts";

await registerNumberTests("es", { decimalSign: ",", million: "1.234.567", percent: "25\u00a0%" });
