// The lazy bundle of the host and replay pages.
export { HostPage } from "../../pages/host/host-page.tsx";
export { ReplayPage } from "../../pages/replay/replay-page.tsx";
