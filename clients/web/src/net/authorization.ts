// Bearer authorization for HTTP requests.

export function buildAuthorizedRequest(token = ""): RequestInit {
  return { headers: { Authorization: `Bearer ${token}` } };
}
