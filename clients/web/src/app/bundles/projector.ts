// The lazy bundle of the projector page.
export { ProjectorPage } from "../../pages/projector/projector-page.tsx";
