const token = () => location.hash.slice(1)

async function ask(path, options) {
  const response = await fetch(`api/${path}`, options)
  if (!response.ok) throw new Error(await response.text())
  return response
}

export const read = async (path) => (await ask(path)).json()
export const write = (path, body) =>
  ask(path, { method: 'POST', body, headers: { Authorization: `Bearer ${token()}` } })
