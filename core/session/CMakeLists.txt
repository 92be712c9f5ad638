kernelpad_layer(session USES modules remote runtime python LINKS deps::json)
