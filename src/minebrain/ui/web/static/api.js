// The server, and the token in the page's address.

const token = () => location.hash.slice(1)

// A resumed run has a new token. The tab in which its address is opened hands that to those that were left open.
const tabs = new BroadcastChannel('minebrain')
tabs.onmessage = ({ data }) => history.replaceState(null, '', `#${data}`)
export const shareToken = () => tabs.postMessage(token())

async function ask(path, options) {
  const response = await fetch(`api/${path}`, { ...options, headers: { Authorization: `Bearer ${token()}` } })
  if (!response.ok) throw new Error(await response.text())
  return response
}

export const read = async (path) => (await ask(path)).json()
export const write = (path, body) => ask(path, { method: 'POST', body })

export async function image(path, query) {
  const loaded = Object.assign(new Image(), { src: `api/${path}?${new URLSearchParams(query)}` })
  await loaded.decode()
  return loaded
}
