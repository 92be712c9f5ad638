kernelpad_layer(session USES modules runtime python LINKS deps::json)
