// The lazy bundle of the network check page.
export { NetworkCheckPage } from "../../pages/network-check/network-check-page.tsx";
